<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sonde</groupId>
    <artifactId>sonde-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sonde-search</artifactId>
  <description>Evolves requests to find slow inputs, and names the methods behind them.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sonde</groupId>
      <artifactId>sonde-http</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.sonde</groupId>
      <artifactId>sonde-record</artifactId>
    </dependency>
    <dependency>
      <groupId>io.jenetics</groupId>
      <artifactId>jenetics</artifactId>
      <version>7.2.0</version>
    </dependency>
    <dependency>
      <groupId>org.ejml</groupId>
      <artifactId>ejml-simple</artifactId>
      <version>0.46.1</version>
    </dependency>
  </dependencies>
</project>
