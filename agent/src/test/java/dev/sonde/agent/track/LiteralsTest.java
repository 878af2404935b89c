package dev.sonde.agent.track;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiteralsTest {
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '~', textBlock = """
            SELECT a1 FROM t2 WHERE b = 'it''s' AND c > -1.5e+3 => SELECT a1 FROM t2 WHERE b = ? AND c > ?
            select * from t where id in (1, 2, 3) => select * from t where id in (?)
            INSERT INTO t VALUES (1, 'a'), (2, 'b'),(3, 'c') => INSERT INTO t VALUES (?)
            SELECT /* user 7 */ "t"."a" FROM t -- 8 => SELECT "t"."a" FROM t
            SELECT a FROM t WHERE b = "secret" => SELECT a FROM t WHERE b = ?
            SELECT $x$ it's $x$ FROM t WHERE a = $1 => SELECT ? FROM t WHERE a = ?
            SELECT q'[it's]' FROM dual => SELECT ? FROM dual
            SELECT 0xFF FROM t WHERE a = 'never closed => SELECT ? FROM t WHERE a = ?
            """)
    void leavesNoValue(String sql, String expected) {
        assertThat(Literals.removedFrom(sql)).isEqualTo(expected);
    }

    @Test
    void showsNothingThatEitherReadingOfABackslashTakesForAValue() {
        assertThat(Literals.removedFrom("SELECT a FROM t WHERE b = 'x\\' AND c = ' secret '"))
                .startsWith("SELECT a FROM t WHERE b = ?")
                .doesNotContain("secret");
    }

    @Test
    void cutsALongStatement() {
        assertThat(Literals.removedFrom("SELECT " + "column, ".repeat(100_000)))
                .hasSize(1004)
                .endsWith(" ...");
    }
}
