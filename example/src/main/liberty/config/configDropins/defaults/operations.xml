<?xml version="1.0" encoding="UTF-8"?>
<!-- What the example adds to server.xml for its console, metrics and health check. All of it is optional. -->
<server>

  <featureManager>
    <feature>appSecurity-5.0</feature>
    <feature>mpHealth-4.0</feature>
    <feature>mpMetrics-5.1</feature>
  </featureManager>

  <!-- For this example only, which listens on loopback. Liberty gives a role to the group of the same name. -->
  <basicRegistry realm="shop">
    <user name="operator" password="operator"/>
    <user name="viewer" password="viewer"/>
    <group name="outbox-operator">
      <member name="operator"/>
    </group>
    <group name="outbox-viewer">
      <member name="viewer"/>
    </group>
  </basicRegistry>

  <mpMetrics authentication="false"/>

</server>
