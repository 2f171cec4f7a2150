package dev.tarn.mysql;

import java.nio.file.Path;
import java.util.TimeZone;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/// Starts one [PrivateServer] for all tests, or skips them if there is no MariaDB. With the
/// property `tarn.mysql.required`, they fail instead.
final class WithServer implements ExecutionCondition, ParameterResolver {
    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        if (PrivateServer.program().isPresent() || Boolean.getBoolean("tarn.mysql.required")) {
            return ConditionEvaluationResult.enabled("it has a server, or must fail");
        }
        String reason = "Skipping " + context.getDisplayName() + ": MariaDB is not installed.";
        System.err.println(reason);
        return ConditionEvaluationResult.disabled(reason);
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        return parameter.getParameter().getType() == PrivateServer.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        return context.getRoot()
                .getStore(ExtensionContext.Namespace.GLOBAL)
                .computeIfAbsent(PrivateServer.class, _ -> start(), PrivateServer.class);
    }

    private static PrivateServer start() {
        // Neither UTC nor the server's, and with summer time.
        TimeZone.setDefault(TimeZone.getTimeZone("America/St_Johns"));
        System.setProperty("mariadb.logging.disable", "true");
        Path program =
                PrivateServer.program()
                        .orElseThrow(() -> new IllegalStateException("MariaDB is not installed"));
        try {
            return new PrivateServer(program);
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }
}
