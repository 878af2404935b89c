package dev.sonde.system.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sonde.examples.Loopback;
import dev.sonde.examples.MavenJars.Artifact;
import dev.sonde.examples.RequestList;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A logged-in session of H2's web console, over a table of orders in memory. */
public record H2Console(int port, String session) {
    /** A join on a column without an index. */
    public static final String SLOW_QUERY = "SELECT COUNT(*) FROM orders a JOIN orders b ON a.total = b.total";

    private static final Artifact H2 = new Artifact("com.h2database", "h2", "2.3.232");
    private static final int ROWS = 1_000;

    public static Child start(Path java, int port) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(
                List.of(java.toString(), "-XX:TieredStopAtLevel=1", "-Dh2.bindAddress=" + Loopback.HOST));
        command.addAll(List.of("-cp", Prerequisites.jar(H2).toString(), "org.h2.tools.Server", "-web"));
        command.addAll(List.of("-webPort", Integer.toString(port), "-ifNotExists"));
        command.addAll(List.of("-baseDir", ".", "-properties", "null"));
        return Child.serve(command, port);
    }

    /** Logs in and fills the table. */
    public static H2Console logIn(int port) throws IOException, InterruptedException {
        HttpUser browser = new HttpUser(port);
        Matcher session =
                Pattern.compile("jsessionid=(\\w+)").matcher(browser.get("/").body());
        assertThat(session.find()).as("a session id on the first page").isTrue();
        H2Console console = new H2Console(port, session.group(1));
        // Without this setting H2 answers a repeated query from its cache.
        String database = HttpUser.encode("jdbc:h2:mem:shop;OPTIMIZE_REUSE_RESULTS=FALSE");
        // H2 closes a connection without saying so, and the JDK's client repeats only a GET.
        new HttpUser(port)
                .post(
                        "/login.do?jsessionid=" + console.session(),
                        "application/x-www-form-urlencoded",
                        "driver=org.h2.Driver&user=sa&password=&url=" + database);
        String fill = "CREATE TABLE orders(id INT PRIMARY KEY, total INT);"
                + "INSERT INTO orders SELECT x, x * 7 FROM SYSTEM_RANGE(1, " + ROWS + ")";
        assertThat(browser.get(console.target(fill)).body()).contains("Update count: " + ROWS);
        return console;
    }

    /** The path and query that run a statement in this session. */
    public String target(String sql) {
        return "/query.do?jsessionid=" + session + "&sql=" + HttpUser.encode(sql);
    }

    /** Writes 40 quick queries and {@link #SLOW_QUERY}. */
    public Path writePool(Path file) throws IOException {
        RequestList pool = new RequestList(Loopback.origin(port));
        for (int i = 1; i <= 20; i++) {
            pool.get(target("SELECT * FROM orders WHERE id = " + 37 * i));
            pool.get(target("SELECT SUM(total) FROM orders WHERE id BETWEEN " + 50 * i + " AND " + (50 * i + 9)));
            if (i == 12) {
                pool.get(target(SLOW_QUERY));
            }
        }
        return pool.write(file);
    }
}
