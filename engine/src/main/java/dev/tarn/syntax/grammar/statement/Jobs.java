package dev.tarn.syntax.grammar.statement;

import dev.tarn.error.Span;
import dev.tarn.syntax.grammar.token.Identifiers;
import dev.tarn.syntax.grammar.token.Lexeme;
import dev.tarn.syntax.grammar.token.Literals;
import dev.tarn.syntax.grammar.token.Tokens;
import dev.tarn.syntax.grammar.token.Unsupported;
import dev.tarn.syntax.tree.Ddl;
import dev.tarn.syntax.tree.JobStatement;
import dev.tarn.syntax.tree.Name;
import dev.tarn.syntax.tree.Statement;
import dev.tarn.syntax.tree.Transfer;
import java.util.Optional;

/// CREATE, START, STOP and DROP JOB.
final class Jobs {
    private Jobs() {}

    static Optional<Statement> statement(Tokens in) {
        return in.<Statement>after(
                        "CREATE JOB",
                        _ ->
                                create(
                                        in,
                                        in.accept("IF NOT EXISTS")
                                                ? Ddl.IfExists.KEEP
                                                : Ddl.IfExists.FAIL))
                .or(() -> in.after("CREATE OR REPLACE JOB", _ -> create(in, Ddl.IfExists.REPLACE)))
                .or(() -> in.after("START JOB", _ -> new JobStatement.Switch(name(in), false)))
                .or(() -> in.after("STOP JOB", _ -> new JobStatement.Switch(name(in), true)))
                .or(() -> in.after("DROP JOB", Jobs::drop));
    }

    /// Flink writes it as a string.
    static Name name(Tokens in) {
        Span span = in.span();
        return in.at(Lexeme.TEXT) ? new Name(Literals.text(in), span) : Identifiers.name(in);
    }

    private static Statement create(Tokens in, Ddl.IfExists ifExists) {
        Name name = name(in);
        in.expect("AS");
        Span start = in.span();
        Statement body =
                in.after("INSERT", Inserts::insert)
                        .or(() -> Inserts.statementSet(in))
                        .orElseThrow(() -> in.expected("INSERT or EXECUTE STATEMENT SET"));
        if (!(body instanceof Transfer inserts)) {
            throw Unsupported.at(in.since(start), "this statement as a job");
        }
        return new JobStatement.Create(name, ifExists, inserts);
    }

    private static Statement drop(Tokens in) {
        boolean ifExists = in.accept("IF EXISTS");
        return new JobStatement.Drop(name(in), ifExists);
    }
}
