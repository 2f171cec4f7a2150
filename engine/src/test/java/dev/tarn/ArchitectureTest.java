package dev.tarn;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.tarn.error.SqlError;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ArchitectureTest {
    /// Each package may use only those before it.
    private static final List<String> ORDER =
            List.of(
                    "error",
                    "dialect",
                    "type",
                    "simd",
                    "vector",
                    "function",
                    "expression",
                    "syntax",
                    "catalog",
                    "connector",
                    "storage",
                    "plan",
                    "bind",
                    "optimize",
                    "execute",
                    "stream",
                    "session",
                    "jdbc");

    private static final JavaClasses ENGINE =
            new ClassFileImporter()
                    .importUrl(SqlError.class.getProtectionDomain().getCodeSource().getLocation());

    @Test
    void everyClassHasAPlaceInTheOrder() {
        classes()
                .that()
                .doNotHaveSimpleName("package-info")
                .should()
                .resideInAnyPackage(patterns(ORDER))
                .check(ENGINE);
    }

    @TestFactory
    Stream<DynamicTest> packagesUseOnlyThoseBeforeThem() {
        return IntStream.range(0, ORDER.size() - 1)
                .mapToObj(index ->
                        dynamicTest(
                                ORDER.get(index),
                                () ->
                                        forbid(
                                                List.of(ORDER.get(index)),
                                                ORDER.subList(index + 1, ORDER.size()))));
    }

    @Test
    void subpackagesFormNoCycles() {
        slices().matching("dev.tarn.(**)").should().beFreeOfCycles().check(ENGINE);
    }

    @Test
    void dialectsEndAtTheBinder() {
        forbid(List.of("optimize", "execute"), List.of("dialect", "syntax"));
    }

    @Test
    void everyPackageHasANullMarkedPackageInfo() {
        assertThat(
                        ENGINE.stream()
                                .map(JavaClass::getPackage)
                                .filter(found -> !found.isAnnotatedWith(NullMarked.class))
                                .map(found -> found.getName())
                                .distinct())
                .isEmpty();
    }

    private static void forbid(List<String> users, List<String> used) {
        noClasses()
                .that()
                .resideInAnyPackage(patterns(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(patterns(used))
                .check(ENGINE);
    }

    private static String[] patterns(List<String> packages) {
        return packages.stream().map(name -> "dev.tarn." + name + "..").toArray(String[]::new);
    }
}
