<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.outboxee</groupId>
    <artifactId>outbox-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>outbox-testkit</artifactId>
  <description>A JUnit 5 extension that runs the outbox in an application's tests, with no server</description>

  <properties>
    <module.name>dev.outboxee.testkit</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.outboxee</groupId>
      <artifactId>outbox-ejb-timer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.outboxee</groupId>
      <artifactId>outbox-jpa</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
    </dependency>
    <dependency>
      <groupId>org.eclipse</groupId>
      <artifactId>yasson</artifactId>
    </dependency>
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
    </dependency>
  </dependencies>
</project>
