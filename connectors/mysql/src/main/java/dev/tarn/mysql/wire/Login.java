package dev.tarn.mysql.wire;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.SqlError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Where a server is, and whom to log in as.
///
/// @param password as it was written, so perhaps the name of a variable
public record Login(String host, int port, String user, String password) {
    public static final int DEFAULT_PORT = 3306;
    public static final int GREATEST_PORT = 65_535;

    private static final Pattern ADDRESS = Pattern.compile("(\\[.+]|[^:@/\\s]+)(?::(\\d{1,5}))?");

    public static Login of(String address, String user, String password) {
        Matcher parts = ADDRESS.matcher(address);
        int port = 0;
        if (parts.matches()) {
            port = parts.group(2) == null ? DEFAULT_PORT : Integer.parseInt(parts.group(2));
        }
        if (port < 1 || port > GREATEST_PORT) {
            throw SqlError.of(
                    ErrorCode.INVALID_ARGUMENT, "the server's address must be host or host:port");
        }
        return new Login(parts.group(1), port, user, password);
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }
}
