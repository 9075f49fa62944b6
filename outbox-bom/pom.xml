<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- It has no parent, whose versions of other libraries would reach everyone who imports it. -->
  <groupId>dev.outboxee</groupId>
  <artifactId>outbox-bom</artifactId>
  <version>0.1.0-SNAPSHOT</version>
  <packaging>pom</packaging>
  <description>The versions of Outbox EE's modules</description>

  <licenses>
    <license>
      <name>Apache-2.0</name>
      <url>https://www.apache.org/licenses/LICENSE-2.0</url>
    </license>
  </licenses>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.outboxee</groupId>
        <artifactId>outbox-api</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.outboxee</groupId>
        <artifactId>outbox-jpa</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.outboxee</groupId>
        <artifactId>outbox-ejb-timer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.outboxee</groupId>
        <artifactId>outbox-webhook</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.outboxee</groupId>
        <artifactId>outbox-kafka</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.outboxee</groupId>
        <artifactId>outbox-jms</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.outboxee</groupId>
        <artifactId>outbox-admin</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.outboxee</groupId>
        <artifactId>outbox-testkit</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <artifactId>maven-clean-plugin</artifactId>
          <version>3.5.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-install-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
        <plugin>
          <artifactId>maven-deploy-plugin</artifactId>
          <version>3.2.0</version>
        </plugin>
      </plugins>
    </pluginManagement>
    <plugins>
      <!-- Lets "mvn spotless:apply" pass through this module. -->
      <plugin>
        <groupId>com.diffplug.spotless</groupId>
        <artifactId>spotless-maven-plugin</artifactId>
        <version>3.11.0</version>
      </plugin>
    </plugins>
  </build>
</project>
