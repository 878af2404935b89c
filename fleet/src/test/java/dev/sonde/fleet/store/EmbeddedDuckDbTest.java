package dev.sonde.fleet.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedDuckDbTest {
    @Test
    void spillFilesArePrivateBoundedAndRemoved(@TempDir Path data) throws Exception {
        Path spill;
        try (EmbeddedDuckDb duckDb = new EmbeddedDuckDb(new DataFolder(data, false), 10_000_000);
                Connection connection = duckDb.connect();
                Statement statement = connection.createStatement()) {
            try (ResultSet setting = statement.executeQuery("SELECT current_setting('temp_directory')")) {
                assertThat(setting.next()).isTrue();
                spill = Path.of(setting.getString(1));
            }

            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(spill)))
                    .isEqualTo("rwx------");
            // 240 MB that do not compress, against a bound of 100.
            assertThatThrownBy(
                            () -> statement.execute("CREATE TEMP TABLE t AS SELECT hash(range) FROM range(30000000)"))
                    .isInstanceOfSatisfying(
                            SQLException.class,
                            e -> assertThat(EmbeddedDuckDb.lacksResources(e)).isTrue())
                    .hasMessageContaining("max_temp_directory_size");
        }
        assertThat(spill).doesNotExist();
    }
}
