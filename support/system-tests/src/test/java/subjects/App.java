package subjects;

import java.io.InputStream;
import java.net.URI;
import java.net.URL;

/** An application as the README has it: it serves the port in {@code PORT}, and sends itself its usual load. */
public final class App {
    private App() {}

    public static void main(String[] args) throws Exception {
        JdkServer.main(new String[] {System.getenv("PORT")});
        URL own = URI.create("http://127.0.0.1:" + System.getenv("PORT") + "/calls?n=200000")
                .toURL();
        while (true) {
            try (InputStream answer = own.openStream()) {
                answer.readAllBytes();
            }
            Thread.sleep(10);
        }
    }
}
