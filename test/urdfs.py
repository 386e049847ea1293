"""Small robots, from which the tests make odd ones."""


def link(name, mass=1, at="0 0 0", inertia=0.01, box="", more=""):
    moments = " ".join(f'i{a}="{inertia * (a[0] == a[1])}"' for a in "xx yy zz xy xz yz".split())  # noqa: SIM905
    origin = f'<origin xyz="{at}"/>'
    solid = f'<collision>{origin}<geometry><box size="{box}"/></geometry></collision>' * bool(box)
    inertial = f'<inertial>{origin}<mass value="{mass}"/><inertia {moments}/></inertial>'
    return f'<link name="{name}">{inertial}{solid}{more}</link>'


def joint(name, parent, child, at="0 0 0", axis="0 0 1", kind="revolute", more="", **limit):
    limit = {"lower": -2, "upper": 2, "effort": 20, "velocity": 3} | limit
    attributes = " ".join(f'{key}="{value}"' for key, value in limit.items())
    return (
        f'<joint name="{name}" type="{kind}"><parent link="{parent}"/><child link="{child}"/>'
        f'<origin xyz="{at}"/><axis xyz="{axis}"/><limit {attributes}/>{more}</joint>'
    )


PLAIN = {
    "base": link("base", 2),
    "upper": link("upper", 1, "0.15 0 0"),
    "fore": link("fore", 0.5, "0.1 0 0"),
    "shoulder": joint("shoulder", "base", "upper", "0 0 0.1"),
    "elbow": joint("elbow", "upper", "fore", "0.3 0 0"),
}
TOOL = {
    "tool": link("tool", 0.5, "0.05 0 0", box="0.1 0.05 0.05"),
    "flange": joint("flange", "fore", "tool", "0.4 0 0", kind="fixed"),
}
FOLDING = {
    "base": link("base", 5, "0 0 0.25", box="0.1 0.1 0.5"),
    "upper": link("upper", 1, "0.1 0 0", box="0.2 0.04 0.04"),
    "fore": link("fore", 0.5, "0 0 -0.2", box="0.04 0.04 0.4"),
    "shoulder": joint("shoulder", "base", "upper", "0 0 0.55"),
    "elbow": joint("elbow", "upper", "fore", "0.2 0 0", "0 1 0"),
}
"""The forearm hangs beside the column, and meets it at an elbow angle of 0.29 to 0.33 rad."""
OUTSTRETCHED = {
    "base": link("base", 4, "0 0 0.04", box="0.14 0.14 0.08"),
    "upper": link("upper", 3, "0.2 0.12 0", box="0.4 0.08 0.08"),
    "fore": link("fore", 1, "0.2 0 0", box="0.4 0.06 0.06"),
    "shoulder": joint("shoulder", "base", "upper", "0 0 0.16", "0 1 0", effort=150),
    "elbow": joint("elbow", "upper", "fore", "0.4 0 0", "0 1 0", effort=150),
}
"""It lies level, and a positive angle lowers it."""


def write_urdf(path, parts=PLAIN, attributes="", **changes):
    """All on one line, as xacro writes it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f'<robot name="r" {attributes}>{"".join((parts | changes).values())}</robot>')
    return path
