package dev.tarn.simd;

/// Finds the Vector API. A JVM that starts with it prints a warning, and cannot use all of its
/// cache of classes, so the launcher only allows it to be loaded later.
final class VectorModule {
    private static final String NAME = "jdk.incubator.vector";

    private VectorModule() {}

    /// Whether the JVM has the module, or exports `java.base/jdk.internal.module` to Tarn.
    static boolean isWithinReach() {
        return isLoaded()
                || Object.class
                        .getModule()
                        .isExported("jdk.internal.module", VectorModule.class.getModule());
    }

    /// Whether the module is there afterwards.
    static boolean load() {
        if (isLoaded()) {
            return true;
        }
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, NAME);
            return true;
        } catch (ReflectiveOperationException _) {
            return false;
        }
    }

    private static boolean isLoaded() {
        return ModuleLayer.boot().findModule(NAME).isPresent();
    }
}
