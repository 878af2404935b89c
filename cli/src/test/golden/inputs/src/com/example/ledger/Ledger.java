package com.example.ledger;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The program of the recordings. Usage: {@code Ledger old|new|locked OPERATIONS}, or {@code Ledger serve PORT}. "new"
 * reads each entry's note with a statement of its own. With "locked", an audit holds the lock for a while.
 */
public final class Ledger {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static volatile long sink;

    private final Connection db = DriverManager.getConnection("jdbc:h2:mem:ledger");
    private final Object books = new Object();
    private final boolean noteByNote;

    private Ledger(boolean noteByNote) throws SQLException {
        this.noteByNote = noteByNote;
        db.createStatement().execute("create table entry(id int primary key, account int, cents int, note varchar)"
                + " as select x, mod(x, 100), x * 37, 'note ' || x from system_range(1, 2000)");
    }

    public static void main(String[] args) throws Exception {
        Ledger ledger = new Ledger(!args[0].equals("old") && !args[0].equals("locked"));
        int number = Integer.parseInt(args[1]);
        if (args[0].equals("serve")) {
            ledger.serve(number);
            return;
        }
        for (int i = 0; i < number; i++) {
            if (args[0].equals("locked") && i == number * 6 / 10) {
                new Thread(ledger::audit, "audit").start();
            }
            sink += ledger.statement(i % 100, 1).length();
            sink += ledger.interest(i % 40 == 39 ? 600_000 : 50_000);
            if (args[0].equals("locked")) {
                Thread.sleep(8);
            }
        }
    }

    String statement(int account, int accounts) throws Exception {
        synchronized (books) {
            return JSON.writeValueAsString(entries(account, accounts));
        }
    }

    private List<Map<String, Object>> entries(int account, int accounts) throws SQLException {
        List<Map<String, Object>> entries = new ArrayList<>();
        try (PreparedStatement query =
                db.prepareStatement("select id, cents, note from entry where account >= ? and account < ?")) {
            query.setInt(1, account);
            query.setInt(2, account + accounts);
            for (ResultSet rows = query.executeQuery(); rows.next(); ) {
                String note = noteByNote ? note(rows.getInt(1)) : rows.getString(3);
                entries.add(new TreeMap<>(Map.of("amount", amount(rows.getInt(2)), "note", note)));
            }
        }
        return entries;
    }

    private String note(int id) throws SQLException {
        try (PreparedStatement query = db.prepareStatement("select note from entry where id + 0 = ? limit 1")) {
            query.setInt(1, id / 8 + 1);
            ResultSet rows = query.executeQuery();
            return rows.next() ? rows.getString(1) : "";
        }
    }

    private static String amount(int cents) {
        return String.format("%,d.%02d", cents / 100, cents % 100);
    }

    long interest(int days) {
        return days > 100_000 ? arrears(days) : compound(days);
    }

    private static long arrears(int days) {
        return compound(days) + 1;
    }

    private static long compound(int days) {
        long cents = 1 + sink % 7;
        for (int day = 0; day < days; day++) {
            cents = (cents * 31 + day) % (1_000_003 + day);
        }
        return cents;
    }

    private void audit() {
        try {
            for (int i = 0; i < 50; i++) {
                synchronized (books) {
                    Thread.sleep(40);
                }
                Thread.sleep(2);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void serve(int port) throws Exception {
        System.setProperty("sun.net.httpserver.nodelay", "true");
        HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        server.createContext("/", exchange -> {
            try (exchange) {
                int number = Integer.parseInt(exchange.getRequestURI().getQuery().split("=")[1]);
                boolean interest = exchange.getRequestURI().getPath().equals("/interest");
                byte[] body = (interest ? "" + interest(number) : statement(0, number)).getBytes();
                exchange.sendResponseHeaders(200, body.length);
                exchange.getResponseBody().write(body);
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
        server.start();
    }
}
