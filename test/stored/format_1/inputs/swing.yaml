task: {type: sequence, cost: "cost.py:cost"}
robot: {urdf: folding.urdf}
subgoals: {moves: {swing: {skill: skill.yaml}}}
simulator: {floor: false}
