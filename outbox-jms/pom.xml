<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.outboxee</groupId>
    <artifactId>outbox-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>outbox-jms</artifactId>
  <description>Delivers outbox events to JMS queues and topics</description>

  <properties>
    <module.name>dev.outboxee.jms</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.outboxee</groupId>
      <artifactId>outbox-api</artifactId>
    </dependency>
  </dependencies>
</project>
