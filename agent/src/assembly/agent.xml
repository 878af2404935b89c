<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <!-- The JVM puts this jar on the host's class path, so all but the entry point lives under private/. -->
  <id>agent</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>${project.build.outputDirectory}/dev/sonde/agent/Agent.class</source>
      <outputDirectory>dev/sonde/agent</outputDirectory>
    </file>
    <file>
      <source>../LICENSE</source>
      <outputDirectory>private</outputDirectory>
    </file>
    <file>
      <source>../NOTICE</source>
      <outputDirectory>private</outputDirectory>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <includes>
        <include>dev.sonde:sonde-agent</include>
      </includes>
      <outputDirectory>private</outputDirectory>
      <unpack>true</unpack>
    </dependencySet>
  </dependencySets>
</assembly>
