<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.outboxee</groupId>
    <artifactId>outbox-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>benchmarks</artifactId>
  <description>Measures the outbox inside Open Liberty</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
    <maven.javadoc.skip>true</maven.javadoc.skip>
    <maven.source.skip>true</maven.source.skip>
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
      <groupId>dev.outboxee</groupId>
      <artifactId>test-support</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.outboxee</groupId>
      <artifactId>outbox-webhook</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.outboxee</groupId>
      <artifactId>outbox-kafka</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.outboxee</groupId>
      <artifactId>outbox-jms</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.outboxee</groupId>
      <artifactId>test-kafka</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.eclipse</groupId>
      <artifactId>yasson</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.outboxee</groupId>
      <artifactId>outbox-admin</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>build-classpath</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
