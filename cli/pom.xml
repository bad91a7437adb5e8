<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.lacuna</groupId>
    <artifactId>lacuna-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>lacuna-cli</artifactId>
  <description>The lacuna command, the demo and the distribution</description>

  <dependencies>
    <dependency>
      <groupId>dev.lacuna</groupId>
      <artifactId>lacuna-trainer</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.lacuna</groupId>
      <artifactId>lacuna-stream-app</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
    </dependency>
    <dependency>
      <groupId>me.tongfei</groupId>
      <artifactId>progressbar</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.kafka</groupId>
      <artifactId>kafka_2.13</artifactId>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
