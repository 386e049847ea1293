"""Starting the nodes: launch files, processes and ros2_control."""
