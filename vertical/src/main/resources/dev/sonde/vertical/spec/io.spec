// All file and socket I/O is counted. Calls of 10 ms or more are traced, with their file or host.
specification IO {
  measure library.file, library.socket, library.jdbc, os.disk, os.pressure.io, os.syscalls.io, os.faults.major;

  event FileRead on jfr jdk.FileRead over 10ms { string path; long bytesRead; long duration; }
  event FileWrite on jfr jdk.FileWrite over 10ms { string path; long bytesWritten; long duration; }
  event FileForce on jfr jdk.FileForce over 10ms { string path; long duration; }
  event SocketRead on jfr jdk.SocketRead over 10ms { string host; long bytesRead; long duration; }
  event SocketWrite on jfr jdk.SocketWrite over 10ms { string host; long bytesWritten; long duration; }

  metric threadsInFileIo = (library.file.read + library.file.write + library.file.sync) / 1s;
}
