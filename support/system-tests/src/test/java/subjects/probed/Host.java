package subjects.probed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinTask;
import java.util.function.IntConsumer;

/** Serves {@code /ACTION/ARGUMENT}. Arguments: {@code PORT VIRTUAL}. After {@code /exit/0}, main returns. */
public final class Host {
    private final HandOvers handOvers = new HandOvers();
    private final CountDownLatch exit = new CountDownLatch(1);
    private final CountDownLatch held = new CountDownLatch(1);

    private Host() {}

    public static void main(String[] args) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        Host host = new Host();
        ExecutorService threads =
                Boolean.parseBoolean(args[1]) ? HandOvers.virtualThreads() : Executors.newFixedThreadPool(8);
        HttpServer server = HttpServer.create(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[0])), 0);
        server.setExecutor(threads);
        server.createContext("/", host::handle);
        server.start();
        host.exit.await();
        server.stop(0);
        threads.shutdown();
        host.handOvers.close();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String[] path = exchange.getRequestURI().getPath().split("/", -1);
        try (exchange) {
            int status = 200;
            String body;
            try {
                body = answer(path[1], path[2]);
            } catch (Exception | LinkageError e) {
                status = 500;
                body = e.toString();
            }
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
        }
        if (path[1].equals("exit")) {
            exit.countDown();
        }
    }

    private String answer(String action, String argument) throws Exception {
        return switch (action) {
            case "park" -> Integer.toString(Known.parking(20, Integer.parseInt(argument)));
            case "shape" -> ForkJoinTask.adapt(Host::shape).invoke();
            case "names" ->
                Arrays.toString(Host.class
                        .getDeclaredMethod("act", String.class, int.class)
                        .getParameters());
            case "threads" -> threads();
            case "module" -> Known.class.getModule().getName();
            case "sees" -> Boolean.toString(sees(argument));
            default -> {
                act(action, Integer.parseInt(argument));
                yield "";
            }
        };
    }

    private void act(String action, int number) throws Exception {
        switch (action) {
            case "loop" -> Known.loop(number);
            case "burn" -> Known.burn(number);
            case "allocate" -> Known.allocate(number);
            case "sleep" -> Known.sleep(number);
            case "hold" -> Known.hold(held::countDown, number);
            case "block" -> {
                held.await();
                Known.block();
            }
            case "fan" -> HandOvers.fanOut(number);
            case "strict" -> new StrictLoader().known().accept(number);
            case "exit" -> {}
            default -> handOvers.run(action, number);
        }
    }

    /** Where in their bytecode the methods on this stack are, which any probe shifts. */
    private static String shape() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getMethodName().matches("shape|answer|doExec|doFilter"))
                        .map(frame -> frame.getMethodName() + "@" + frame.getByteCodeIndex())
                        .toList()
                        .toString());
    }

    /** The number of threads, once the agent's threads have had ten seconds to end. */
    private static String threads() throws InterruptedException {
        long deadline = System.currentTimeMillis() + 10_000;
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().startsWith("sonde-")) {
                thread.join(Math.max(1, deadline - System.currentTimeMillis()));
            }
        }
        System.gc();
        return Integer.toString(Thread.getAllStackTraces().size());
    }

    private static boolean sees(String className) {
        try {
            Class.forName(className, false, ClassLoader.getSystemClassLoader());
            return true;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    /** Delegates only {@code java.*}, as OSGi does. */
    private static final class StrictLoader extends ClassLoader {
        IntConsumer known() throws IOException, ReflectiveOperationException {
            try (InputStream in = Host.class.getResourceAsStream("Known.class")) {
                byte[] bytes = in.readAllBytes();
                return (IntConsumer) defineClass(null, bytes, 0, bytes.length)
                        .getConstructor()
                        .newInstance();
            }
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            if (!name.startsWith("java.")) {
                throw new ClassNotFoundException(name);
            }
            return super.loadClass(name, resolve);
        }
    }
}
