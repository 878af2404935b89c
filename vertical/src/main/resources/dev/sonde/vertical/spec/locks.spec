// All waiting for monitors and locks is counted. Waits of 10 ms or more are traced, with what was waited for.
specification Locks {
  measure vm.monitor, library.lock.wait, library.park.wait, library.pool.wait, os.switches, os.runqueue.wait;

  event MonitorWait on jfr jdk.JavaMonitorEnter over 10ms {
    string monitorClass;
    string previousOwner;
    long duration;
  }

  event Park on jfr jdk.ThreadPark over 10ms {
    string parkedClass;
    long duration;
  }

  metric blockedThreads = (vm.monitor.wait + library.lock.wait) / 1s;
}
