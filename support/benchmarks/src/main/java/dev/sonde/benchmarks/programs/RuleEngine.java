package dev.sonde.benchmarks.programs;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.IntUnaryOperator;

/** Applies 300 generated rules. The fault is a run of seasons that their compiled code has never seen. */
final class RuleEngine implements Program {
    private final List<IntUnaryOperator> rules = new ArrayList<>();
    private final AtomicInteger season = new AtomicInteger();
    private int price;

    RuleEngine() throws IOException, ReflectiveOperationException {
        for (int i = 0; i < 300; i++) {
            rules.add((IntUnaryOperator) MethodHandles.lookup()
                    .defineHiddenClass(PricingRule.classFile(), true)
                    .lookupClass()
                    .getConstructor()
                    .newInstance());
        }
    }

    @Override
    public void operation(boolean faulty) {
        int now = season.get();
        for (IntUnaryOperator rule : rules) {
            price = rule.applyAsInt(now << 16 | (price & 0xffff));
        }
    }

    @Override
    public void meanwhile(BooleanSupplier faulty) throws InterruptedException {
        season.incrementAndGet();
        Thread.sleep(450);
    }
}
