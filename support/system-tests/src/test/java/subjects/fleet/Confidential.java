package subjects.fleet;

import com.sun.net.httpserver.HttpServer;
import dev.sonde.api.Sonde;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;

/** Does what each line of its input says, and then repeats the line on standard error. */
public final class Confidential {
    private static volatile long result;

    private Confidential() {}

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = in.readLine(); !line.equals("exit"); line = in.readLine()) {
            switch (line) {
                case "give" -> Sonde.giveConsent();
                case "withdraw" -> Sonde.withdrawConsent();
                case "request" -> request();
                default -> payroll(line);
            }
            System.err.println("done " + line);
        }
    }

    static void payroll(String how) {
        if (how.startsWith("consenting")) {
            Sonde.giveExecutionConsent();
            Sonde.setExecutionCohort("testers");
        }
        Salaries.recompute();
    }

    static final class Salaries {
        static void recompute() {
            for (long end = System.nanoTime() + 400_000_000; System.nanoTime() < end; ) {
                for (int i = 0; i < 100_000; i++) {
                    result = result * 31 + i;
                }
            }
        }
    }

    private static void request() throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/people/", exchange -> {
            exchange.sendResponseHeaders(200, -1);
            exchange.close();
        });
        server.start();
        String person = new StringBuilder("ecalevol").reverse().toString();
        URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/people/" + person + "?name=" + person)
                .toURL()
                .openStream()
                .close();
        server.stop(0);
    }
}
