<?xml version="1.0" encoding="UTF-8"?>
<!-- No shared memory: a killed node would leave a port there, and its restart would block all who
     publish to it for up to a second, the robot's driver included. Under the discovery range
     LOCALHOST, ROS adds that transport anyway, and the locator keeps the node from opening a port. -->
<profiles xmlns="http://www.eprosima.com">
  <participant profile_name="hrl_control" is_default_profile="true">
    <rtps>
      <builtinTransports>UDPv4</builtinTransports>
      <defaultUnicastLocatorList>
        <locator><udpv4/></locator>
      </defaultUnicastLocatorList>
    </rtps>
  </participant>
</profiles>
