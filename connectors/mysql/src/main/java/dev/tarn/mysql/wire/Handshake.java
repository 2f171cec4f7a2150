package dev.tarn.mysql.wire;

import com.github.shyiko.mysql.binlog.network.Authenticator;
import com.github.shyiko.mysql.binlog.network.ClientCapabilities;
import com.github.shyiko.mysql.binlog.network.ServerException;
import com.github.shyiko.mysql.binlog.network.protocol.GreetingPacket;
import com.github.shyiko.mysql.binlog.network.protocol.PacketChannel;
import com.github.shyiko.mysql.binlog.network.protocol.command.SSLRequestCommand;
import dev.tarn.error.ErrorCode;
import dev.tarn.error.Secrets;
import dev.tarn.error.SqlError;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/// Connects and logs in, over TLS if the server offers that.
final class Handshake {
    private static final int PATIENCE_MILLIS = 10_000;
    private static final int ERROR = 0xFF;

    private Handshake() {}

    /// Gives the socket to talk through, which is `plain` or lies over it.
    static Socket perform(Socket plain, Login login) throws IOException {
        String password = Secrets.resolve(login.password());
        plain.connect(new InetSocketAddress(login.host(), login.port()), PATIENCE_MILLIS);
        plain.setSoTimeout(PATIENCE_MILLIS);
        plain.setTcpNoDelay(true);
        var channel = new PacketChannel(plain);
        byte[] first = channel.read();
        if ((first[0] & ERROR) == ERROR) {
            throw Connection.refusalIn(new Payload(first));
        }
        var greeting = new GreetingPacket(first);
        Socket socket = plain;
        if ((greeting.getServerCapabilities() & ClientCapabilities.SSL) != 0) {
            var request = new SSLRequestCommand();
            request.setCollation(greeting.getServerCollation());
            channel.write(request);
            SSLSocket secure = encrypted(plain, login);
            channel.upgradeToSSL(_ -> secure, null);
            socket = secure;
        }
        try {
            new Authenticator(greeting, channel, null, login.user(), password).authenticate();
        } catch (ServerException refusal) {
            throw SqlError.of(
                            ErrorCode.IO_FAILURE,
                            "cannot log in to MySQL at %s: %s",
                            login,
                            refusal.getMessage())
                    .withHint("check the user and the password");
        }
        return socket;
    }

    private static SSLSocket encrypted(Socket plain, Login login) throws IOException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {new AnyCertificate()}, null);
            return (SSLSocket)
                    context.getSocketFactory()
                            .createSocket(plain, login.host(), login.port(), true);
        } catch (GeneralSecurityException failure) {
            throw new IOException(failure);
        }
    }

    /// As MySQL's own client does by default, since servers sign their own certificates.
    private static final class AnyCertificate implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String kind) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String kind) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
