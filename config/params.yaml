# An example for the launch argument params_file. docs/parameters.md lists every key.
/**/planner:
  ros__parameters:
    temperature: 0.02

/**/controller:
  ros__parameters:
    noise: 0.4

/**/simulator:
  ros__parameters:
    friction: 0.7
