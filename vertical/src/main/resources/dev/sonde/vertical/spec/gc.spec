// Each collection with its pauses, and the allocation that leads to them.
specification GC {
  measure vm.gc, vm.heap, vm.alloc.bytes, vm.safepoint, os.faults.minor;

  event Collection on jfr jdk.GarbageCollection {
    string name;
    string cause;
    long sumOfPauses;
    long longestPause;
    long allocated = vm.alloc.bytes;
  }

  interval Cycle {
    starts with Collection;
    ends with Collection;
    long allocated = end.allocated - start.allocated;
    double pausedShare = start.sumOfPauses / duration;
  }

  metric pausedShare = vm.gc.pause / 1s;
}
