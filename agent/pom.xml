<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.sonde</groupId>
    <artifactId>sonde-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>sonde-agent</artifactId>
  <description>Measures inside the host JVM.</description>

  <dependencies>
    <dependency>
      <groupId>dev.sonde</groupId>
      <artifactId>sonde-wire</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
      <version>${asm.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>async-profiler</artifactId>
      <version>4.6</version>
    </dependency>
    <dependency>
      <groupId>tools.profiler</groupId>
      <artifactId>jfr-converter</artifactId>
      <version>4.5</version>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.19.1</version>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <!-- Otherwise each shape of concatenation generates classes during the host's start-up. -->
          <compilerArgs combine.children="append">
            <arg>-XDstringConcat=inline</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Shading replaces this jar, and must never take its own output as input. -->
          <forceCreation>true</forceCreation>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <relocations>
                <!-- The bridge is defined in java.lang, which every class loader and module can see. -->
                <relocation>
                  <pattern>dev.sonde.agent.bridge.</pattern>
                  <shadedPattern>java.lang.Sonde</shadedPattern>
                </relocation>
                <!-- See UnsafeStandIn. -->
                <relocation>
                  <pattern>sun.misc.Unsafe</pattern>
                  <shadedPattern>dev.sonde.agent.control.PrivateUnsafe</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>java.util.logging.Logger</pattern>
                  <shadedPattern>dev.sonde.agent.control.QuietLogger</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <exclude>META-INF/**</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>**/*.proto</exclude>
                    <!-- The jar's index stays on the host's heap, so the messages that the agent never uses are left out. -->
                    <exclude>dev/sonde/wire/Stored*</exclude>
                    <exclude>%regex[com/google/protobuf/(DescriptorProtos|JavaFeatures|Any|Api|Duration|Empty|Enum|Field|FieldMask|Method|Mixin|Option|SourceContext|Struct|Syntax|Timestamp|Type|Wrappers|\w*Value)(Proto|OrBuilder)?(\$.*)?\.class]</exclude>
                    <!-- Of the converter, only its reader is used. -->
                    <exclude>one/convert/**</exclude>
                    <exclude>one/heatmap/**</exclude>
                    <exclude>*.html</exclude>
                    <!-- JNA serves only for perf_event_open. -->
                    <exclude>%regex[com/sun/jna/(?!linux-(x86-64|aarch64)/)[^/]*-[^/]*/.*]</exclude>
                  </excludes>
                </filter>
              </filters>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-assembly-plugin</artifactId>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>single</goal>
            </goals>
            <configuration>
              <finalName>sonde-agent</finalName>
              <appendAssemblyId>false</appendAssemblyId>
              <attach>false</attach>
              <descriptors>
                <descriptor>src/assembly/agent.xml</descriptor>
              </descriptors>
              <archive>
                <manifestEntries>
                  <Premain-Class>dev.sonde.agent.Agent</Premain-Class>
                  <Agent-Class>dev.sonde.agent.Agent</Agent-Class>
                  <Can-Retransform-Classes>true</Can-Retransform-Classes>
                </manifestEntries>
              </archive>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
