package dev.tarn.storage.commit;

/// A step that ends every commit but those of upkeep.
public interface Sequel extends Step {
    /// Says that commits to which it was applied did not happen.
    void forget();
}
