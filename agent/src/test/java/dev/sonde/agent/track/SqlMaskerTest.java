package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SqlMaskerTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            SELECT a1 FROM t2 WHERE b = 'it''s' AND c > -1.5e+3 => SELECT a1 FROM t2 WHERE b = ? AND c > ?
            select * from t where id in (1, 2, 3) => select * from t where id in (?)
            INSERT INTO t VALUES (1, 'a'), (2, 'b'),(3, 'c') => INSERT INTO t VALUES (?)
            SELECT /* user 7 */ "t"."a" FROM t -- 8 => SELECT "t"."a" FROM t
            SELECT a FROM t WHERE b = "secret" => SELECT a FROM t WHERE b = ?
            SELECT $x$ it's $x$ FROM t WHERE a = $1 => SELECT ? FROM t WHERE a = ?
            SELECT q'[it's]' FROM dual => SELECT ? FROM dual
            SELECT md5("secret"), concat("secret", (x), ("secret")) FROM t => SELECT md5(?), concat(?, (x), (?)) FROM t
            SELECT "a", "b" FROM "order items" "i" WHERE "c" regexp "secret" => SELECT "a", "b" FROM "order items" "i" WHERE "c" regexp ?
            INSERT INTO "t" ("a", "b") VALUES ("secret", 1) => INSERT INTO "t" ("a", "b") VALUES (?)
            CREATE USER bob IDENTIFIED BY secret => CREATE USER bob IDENTIFIED ...
            SELECT 1 /* a /* b */ secret */ FROM t // bob's => SELECT ? FROM t
            SELECT [it's] FROM t WHERE a = 'secret' => SELECT ...
            SELECT 1 #user=bob's => SELECT ? ...
            SELECT a #>> 'b', c[1] FROM t => SELECT a #>> ?, c[?] FROM t
            SELECT 1 WHERE a IN ( 1 , 2 ) OR b IN (:1,:2) OR c IN (?::uuid,?::uuid) OR d IN (N'a',N'b') => SELECT ? WHERE a IN (?) OR b IN (?) OR c IN (?) OR d IN (?)
            INSERT INTO t VALUES (1, null, now()), (2, null, now()) => INSERT INTO t VALUES (?, null, now())
            SELECT a FROM t WHERE b LIKE ? escape '\\' ORDER BY c => SELECT a FROM t WHERE b LIKE ? escape ? ORDER BY c
            SELECT "secret", a FROM t WHERE "secret" = b => SELECT ?, a FROM t WHERE ? = b
            SELECT a AS "secret", "secret" FROM t => SELECT a AS ? FROM t
            SELECT trim(a FROM "secret") FROM t WHERE a IS DISTINCT FROM "secret" => SELECT trim(a FROM ?) FROM t WHERE a IS DISTINCT FROM ?
            SELECT a FROM t WHERE exists(SELECT 1 FROM "u") => SELECT a FROM t WHERE exists(SELECT ? FROM "u")
            SELECT '''it's secret''' FROM t => SELECT ? ...
            SELECT $é$secret$é$, ‘secret’ FROM t => SELECT ? FROM t
            SELECT a FROM t #secret => SELECT a FROM t
            SELECT #t.a FROM #t => SELECT #t.a FROM #t
            SELECT a FROM t WHERE b = f47ac10b-58cc-4372-a567-0e02b2c3d479 => SELECT a FROM t WHERE b = ?
            SELECT a FROM t WHERE b = xKqJzVbTwPlMdHgFrS => SELECT a FROM t WHERE b = ?
            CREATE USER bob AS PASSWORD = secret => CREATE USER bob AS PASSWORD ...
            CREATE TABLE u (password text) => CREATE TABLE u (password text)
            select o1_0.id,owner0_.first_name as first_na2_0_0_ from owners o1_0 => select o1_0.id,owner0_.first_name as first_na2_0_0_ from owners o1_0
            SELECT 0xFF FROM t WHERE a = 'never closed => SELECT ? FROM t WHERE a = ?
            """)
    void leavesNoValue(String sql, String expected) {
        assertThat(SqlMasker.removedFrom(sql)).isEqualTo(expected);
    }

    @Test
    void showsNothingThatEitherReadingOfABackslashTakesForAValue() {
        assertThat(SqlMasker.removedFrom("SELECT a FROM t WHERE b = 'x\\' AND c = ' secret '"))
                .startsWith("SELECT a FROM t WHERE b = ?")
                .doesNotContain("secret");
    }

    @Test
    void takesAnyText() {
        Random random = new Random(1);
        String[] parts = {
            "'", "\"", "(", ")", ",", " ", "\\", "/*", "*/", "[", "#", "$", "?", "::", ":1", "q", "n", "in", "escape",
            "-", "1"
        };
        for (int i = 0; i < 50_000; i++) {
            String sql = random.ints(random.nextInt(12), 0, parts.length)
                    .mapToObj(part -> parts[part])
                    .collect(Collectors.joining());
            assertThat(SqlMasker.removedFrom(sql).length()).as(sql).isLessThanOrEqualTo(sql.length() + 8);
        }
    }

    @Test
    void cutsALongStatement() {
        assertThat(SqlMasker.removedFrom("SELECT " + "column, ".repeat(100_000)))
                .hasSize(1004)
                .endsWith(" ...");
    }
}
