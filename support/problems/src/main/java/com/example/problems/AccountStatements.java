package com.example.problems;

import java.security.GeneralSecurityException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import javax.sql.DataSource;

/** Lists an account's entries. One account in 30 gets a seal, whose key is derived anew each time. The twin keeps it. */
public final class AccountStatements {
    private static final int ACCOUNTS = 90;

    record Entry(int id, String text, int cents) {}

    record Statement(List<Entry> entries, String seal) {}

    private final DataSource database = Databases.create(
            10,
            "create table entry(id int primary key, account int, text varchar, cents int) as" + " select x, mod(x, "
                    + ACCOUNTS + "), 'Transfer ' || x, mod(x * 131, 9000) from system_range(1, 18000)",
            "create index on entry(account)");
    private final SecretKey keptKey = deriveKey();
    private final boolean mended;

    private AccountStatements(Launch launch) throws SQLException, GeneralSecurityException {
        mended = launch.mended();
    }

    public static void main(String[] args) throws Exception {
        Launch launch = Launch.of(args);
        Servers.tomcat(launch, "/statements", new AccountStatements(launch)::statement);
    }

    private Statement statement(int number) throws Exception {
        int account = number % ACCOUNTS;
        List<Entry> entries = entries(account);
        if (account % 30 != 0) {
            return new Statement(entries, "");
        }
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(mended ? keptKey : deriveKey());
        byte[] seal = mac.doFinal(Servers.JSON.writeValueAsBytes(entries));
        return new Statement(entries, Base64.getEncoder().encodeToString(seal));
    }

    private static SecretKey deriveKey() throws GeneralSecurityException {
        PBEKeySpec phrase = new PBEKeySpec("an example phrase".toCharArray(), new byte[16], 60_000, 256);
        return SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256").generateSecret(phrase); // The problem.
    }

    private List<Entry> entries(int account) throws SQLException {
        try (Connection connection = database.getConnection();
                PreparedStatement query =
                        connection.prepareStatement("select id, text, cents from entry where account = ?")) {
            query.setInt(1, account);
            List<Entry> entries = new ArrayList<>();
            try (ResultSet rows = query.executeQuery()) {
                while (rows.next()) {
                    entries.add(new Entry(rows.getInt(1), rows.getString(2), rows.getInt(3)));
                }
            }
            return entries;
        }
    }
}
