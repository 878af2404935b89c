package stacks;

import io.r2dbc.h2.H2ConnectionFactory;
import io.r2dbc.pool.ConnectionPool;
import io.r2dbc.pool.ConnectionPoolConfiguration;
import io.r2dbc.spi.Connection;
import io.r2dbc.spi.Result;
import java.util.Map;
import org.springframework.r2dbc.core.DatabaseClient;
import reactor.core.publisher.Flux;

/** Statements through Spring's DatabaseClient, and straight to the driver. */
final class R2dbcCalls {
    private R2dbcCalls() {}

    static void addTo(Map<String, ClientsApp.Calls> clients) {
        ConnectionPool pool = new ConnectionPool(ConnectionPoolConfiguration.builder(H2ConnectionFactory.inMemory("db"))
                .initialSize(1)
                .maxSize(1)
                .build());
        DatabaseClient database = DatabaseClient.create(pool);
        database.sql("CREATE ALIAS PAUSE FOR 'java.lang.Thread.sleep(long)'")
                .then()
                .block();
        clients.put("database", side -> {
            String sql = "SELECT PAUSE(" + ClientsApp.DELAY_MILLIS + ") AS " + side;
            var one = database.sql(sql).then(); // database one
            return one.repeat(1).then().toFuture();
        });
        clients.put(
                "driver",
                side -> Flux.usingWhen(pool.create(), connection -> execute(connection, side), Connection::close)
                        .then()
                        .toFuture());
    }

    private static Flux<Long> execute(Connection connection, String side) {
        var one = connection.createStatement("SELECT 1 AS " + side).execute(); // driver one
        var batch = connection.createBatch().add("SELECT 2 AS batch_" + side).execute(); // driver batch
        return Flux.<Result>concat(one, batch).concatMap(Result::getRowsUpdated);
    }
}
