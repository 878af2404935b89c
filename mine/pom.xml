<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sonde</groupId>
    <artifactId>sonde-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sonde-mine</artifactId>
  <description>FlowGSpan: execution flow graphs, and the costly patterns that they share.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sonde</groupId>
      <artifactId>sonde-profile</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-util</artifactId>
      <version>${asm.version}</version>
    </dependency>
  </dependencies>
</project>
