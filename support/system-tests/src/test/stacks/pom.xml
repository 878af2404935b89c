<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>stacks</groupId>
  <artifactId>stacks</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <description>One small application on each stack, with a module for each class path. StacksIT builds a copy of it.</description>

  <modules>
    <module>quarkus</module>
    <module>micronaut</module>
    <module>spring-mvc</module>
    <module>spring-webflux</module>
    <module>plain</module>
    <module>jetty9</module>
    <module>clients</module>
  </modules>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>17</maven.compiler.release>
    <maven.compiler.parameters>true</maven.compiler.parameters>
    <maven.test.skip>true</maven.test.skip>
    <quarkus.version>3.33.2</quarkus.version>
    <spring-boot.version>3.5.16</spring-boot.version>
  </properties>

  <build>
    <sourceDirectory>java</sourceDirectory>
    <resources>
      <resource>
        <directory>resources</directory>
      </resource>
    </resources>
    <plugins>
      <!-- The same versions as in Sonde's own build, so that nothing more is fetched. -->
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.5.0</version>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <version>3.5.6</version>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <version>3.5.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.16.0</version>
        <configuration>
          <!-- Every module compiles the shared code, so that it is the application's own and no library. -->
          <compileSourceRoots>
            <root>${project.basedir}/java</root>
            <root>${project.basedir}/../shared/java</root>
          </compileSourceRoots>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <executions>
          <execution>
            <goals>
              <goal>copy-dependencies</goal>
            </goals>
            <phase>package</phase>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
