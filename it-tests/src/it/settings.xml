<?xml version="1.0" encoding="UTF-8"?>
<!-- Lets the consumer's build take plugins from the main local repository instead of downloading them again. -->
<settings>
  <profiles>
    <profile>
      <id>local</id>
      <activation>
        <activeByDefault>true</activeByDefault>
      </activation>
      <repositories>
        <repository>
          <id>local.central</id>
          <url>@localRepositoryUrl@</url>
          <snapshots>
            <enabled>false</enabled>
          </snapshots>
        </repository>
      </repositories>
      <pluginRepositories>
        <pluginRepository>
          <id>local.central</id>
          <url>@localRepositoryUrl@</url>
        </pluginRepository>
      </pluginRepositories>
    </profile>
  </profiles>
</settings>
