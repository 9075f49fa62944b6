<?xml version="1.0" encoding="UTF-8"?>
<!-- The Open Liberty configuration that the example, the tests and the benchmarks all run on. -->
<server description="Outbox EE">

  <featureManager>
    <!-- What the outbox needs. -->
    <feature>cdi-4.0</feature>
    <feature>concurrent-3.0</feature>
    <feature>enterpriseBeansLite-4.0</feature>
    <feature>jndi-1.0</feature>
    <feature>jsonb-3.0</feature>
    <feature>mpConfig-3.1</feature>
    <feature>mpFaultTolerance-4.0</feature>
    <feature>persistence-3.1</feature>
    <!-- What outbox-admin needs. -->
    <feature>servlet-6.0</feature>
    <!-- What the shop's endpoint needs. -->
    <feature>restfulWS-3.1</feature>
  </featureManager>

  <variable name="http.port" defaultValue="9080"/>
  <variable name="db.drivers" defaultValue="${server.config.dir}/jdbc"/>
  <variable name="db.class" defaultValue="org.h2.jdbcx.JdbcDataSource"/>
  <!-- Without WRITE_DELAY=0, H2 can lose a commit in a crash. Without DB_CLOSE_ON_EXIT=FALSE, it closes before the application stops. -->
  <variable name="db.url" defaultValue="jdbc:h2:file:${server.output.dir}/data/shop;WRITE_DELAY=0;DB_CLOSE_ON_EXIT=FALSE"/>
  <variable name="db.user" defaultValue="sa"/>
  <variable name="db.pool" defaultValue="50"/>

  <httpEndpoint id="defaultHttpEndpoint" host="127.0.0.1" httpPort="${http.port}" httpsPort="-1"/>

  <library id="drivers">
    <fileset dir="${db.drivers}" includes="*.jar"/>
  </library>

  <dataSource id="DefaultDataSource" jndiName="jdbc/shop" type="javax.sql.DataSource">
    <jdbcDriver libraryRef="drivers" javax.sql.DataSource="${db.class}"/>
    <connectionManager maxPoolSize="${db.pool}"/>
    <properties URL="${db.url}" user="${db.user}" password=""/>
  </dataSource>

</server>
