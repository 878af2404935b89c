// Warm-up: how much code still runs unoptimised, what the compilers do, and what they have to take back.
specification JIT {
  measure vm.code, vm.compile, vm.deopt, vm.class, os.runqueue.wait;

  event Compilation on jfr jdk.Compilation over 10ms {
    string method;
    int compileLevel;
    long duration;
  }

  event Deoptimization on jfr jdk.Deoptimization {
    string method;
    string reason;
  }

  metric unoptimisedShare = (vm.code.interpreted + vm.code.c1) / (vm.code.interpreted + vm.code.c1 + vm.code.c2);
}
