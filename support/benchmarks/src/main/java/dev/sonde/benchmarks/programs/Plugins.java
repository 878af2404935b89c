package dev.sonde.benchmarks.programs;

import java.io.IOException;
import java.util.function.IntUnaryOperator;

/** Renders pages and applies a plug-in. The fault loads the plug-in anew each time. */
final class Plugins implements Program {
    private final byte[] classFile;
    private IntUnaryOperator plugin = new PricingRule();
    private int price;

    private static final class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) {
            return defineClass(null, bytes, 0, bytes.length);
        }
    }

    Plugins() throws IOException {
        classFile = PricingRule.classFile();
    }

    @Override
    public void operation(boolean faulty) throws ReflectiveOperationException {
        if (faulty) {
            plugin = (IntUnaryOperator)
                    new Loader().define(classFile).getConstructor().newInstance();
        }
        price = plugin.applyAsInt((price + MarkdownPages.render().length()) & 0xffff);
    }
}
