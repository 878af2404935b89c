specification Ledger {
  software counter long BytesAllocated;
  measure vm.gc;

  event Begin on entry of com.example.ledger.Ledger.statement { long bytes = BytesAllocated; }
  event End on exit of com.example.ledger.Ledger.statement { long bytes = BytesAllocated; }
  event Amount on entry of com.example.ledger.Ledger.amount;

  interval Statement {
    starts with Begin;
    ends with End;
    long bytes = end.bytes - start.bytes;
  }

  assert median(Statement.bytes) < 5MB;
  assert p99(Statement.duration) < 20ms;
}
