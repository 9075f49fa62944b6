<?xml version="1.0" encoding="UTF-8"?>
<!-- ArquillianServer lays the server out and sets these properties. -->
<arquillian xmlns="http://jboss.org/schema/arquillian">
  <container qualifier="liberty" default="true">
    <configuration>
      <property name="wlpHome">${liberty.home}</property>
      <property name="usrDir">${liberty.user}</property>
      <property name="serverName">outbox</property>
      <property name="httpPort">${liberty.port}</property>
      <property name="outputToConsole">false</property>
      <property name="serverStartTimeout">120</property>
      <property name="appDeployTimeout">120</property>
      <property name="appUndeployTimeout">60</property>
    </configuration>
  </container>
</arquillian>
