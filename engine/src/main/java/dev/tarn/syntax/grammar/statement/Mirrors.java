package dev.tarn.syntax.grammar.statement;

import dev.tarn.error.ErrorCode;
import dev.tarn.error.Span;
import dev.tarn.error.SqlError;
import dev.tarn.syntax.grammar.token.Identifiers;
import dev.tarn.syntax.grammar.token.Options;
import dev.tarn.syntax.grammar.token.Tokens;
import dev.tarn.syntax.grammar.token.Unsupported;
import dev.tarn.syntax.tree.MirrorStatement;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import java.util.List;
import java.util.Optional;

/// The statements about mirrors.
final class Mirrors {
    private static final int ARGUMENT_COUNT = 4;

    private Mirrors() {}

    static Optional<Statement> statement(Tokens in) {
        return in.<Statement>after(
                        "CHECK DATABASE", _ -> new MirrorStatement.Check(Identifiers.name(in)))
                .or(() ->
                        in.after(
                                "REFRESH DATABASE",
                                _ -> new MirrorStatement.RefreshDatabase(Identifiers.name(in))))
                .or(() ->
                        in.after(
                                "REFRESH TABLE",
                                _ -> new MirrorStatement.RefreshTable(Identifiers.qualified(in))));
    }

    /// Reads what follows the engine's name.
    static Statement create(Tokens in, Name name, boolean ifNotExists) {
        Span start = in.span();
        List<String> arguments = in.bracketedList(Options::value);
        if (arguments.size() != ARGUMENT_COUNT) {
            throw SqlError.at(
                    in.since(start),
                    ErrorCode.INVALID_ARGUMENT,
                    "MaterializedMySQL takes host:port, a database, a user and a password");
        }
        if (in.atAny("SETTINGS", "TABLE OVERRIDE")) {
            throw Unsupported.at(in.span(), "a mirror with SETTINGS or TABLE OVERRIDE");
        }
        in.accept("COMMENT <text>");
        return new MirrorStatement.Create(name, ifNotExists, arguments);
    }
}
