package dev.tarn.error;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.tarn.dialect.Dialect;
import dev.tarn.syntax.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t (a INT) WITH ('password' = '%s', 'port' = '1')",
                "CREATE TABLE t (a INT) WITH (accessSecret = '%s')",
                "CREATE TABLE t (a INT) WITH ('properties.sasl.jaas.config'='%s')",
                "SELECT * FROM t /*+ OPTIONS('ssl.key.password' = '%s') */",
                "ALTER TABLE t SET ('PASSWORD' '%s')",
                "CREATE DATABASE d ENGINE = MaterializedMySQL('h:1', db, 'me', '%s')",
                "CREATE DATABASE d ENGINE = MaterializedMySQL('h:1', 'me', '%s')"
            })
    void hidesTheWholeValueAndNothingElse(String sql) {
        for (String password :
                new String[] {"x", "it''s", "it\\'s", "end\\", "a,b) c", "m password=\"p\";"}) {
            assertThat(Secrets.hide(sql.formatted(password))).isEqualTo(sql.formatted("[HIDDEN]"));
        }
        assertThat(Secrets.hide(sql.formatted("env:PW"))).isEqualTo(sql.formatted("env:PW"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE VIEW v AS SELECT password FROM users WHERE secret = 'yes'",
                "SELECT 'password' AS a, 'my secret', 'b' FROM t"
            })
    void leavesQueriesAlone(String sql) {
        assertThat(Secrets.hide(sql)).isEqualTo(sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t (a INT) WITH ('password' = 'hunter2' 'port' = '1')",
                "CREATE TABLE t (a INT) WITH ('password' = 'hunter2",
                "CREATE TABLE t (a INT) WIHT ('password' = 'hunter2')",
                "CREATE DATABASE d ENGINE = MaterializedMySQL('h', 'd', 'me' 'hunter2')",
                "CREATE DATABASE d ENGINE = MaterializedMySQL('h', 'd', 'me', 'hunter2', 5)",
                "CREATE DATABASE d ENGINE = MySQL('h', 'd', 'me', 'hunter2')"
            })
    void anErrorShowsNoPassword(String sql) {
        SqlError error =
                catchThrowableOfType(SqlError.class, () -> Parser.statement(sql, Dialect.TARN));
        assertThat(error.describe(sql)).contains("***").doesNotContain("hunter");
    }

    @Test
    void readsTheEnvironment() {
        assertThat(Secrets.resolve("env:PATH")).isEqualTo(System.getenv("PATH"));
        assertThat(Secrets.resolve("plain")).isEqualTo("plain");
        assertThatThrownBy(() -> Secrets.resolve("env:TARN_NO_SUCH"))
                .hasMessageContaining("TARN_NO_SUCH is not set");
    }
}
