<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d %-5level [%thread] %logger - %msg%n</pattern>
    </encoder>
  </appender>
  <logger name="com.example" level="INFO"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
