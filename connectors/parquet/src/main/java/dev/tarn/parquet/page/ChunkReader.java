package dev.tarn.parquet.page;

import static java.util.Objects.requireNonNull;

import dev.tarn.connector.columnar.FileBytes;
import dev.tarn.parquet.schema.Node;
import dev.tarn.vector.FlatVector;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.Set;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;

/// Reads the pages of one leaf in one row group, in order.
public final class ChunkReader {
    private static final int HEADER_BUFFER_BYTES = 4096;

    /// A page may not claim far more than its whole chunk does, and so fill the heap.
    private static final int SIZE_TOLERANCE_BYTES = 1 << 24;

    private static final Set<Type> STRING_TYPES =
            EnumSet.of(Type.BYTE_ARRAY, Type.FIXED_LEN_BYTE_ARRAY, Type.INT96);

    private final Node.Leaf leaf;
    private final ColumnMetaData chunk;
    private final long availableBytes;
    private final InputStream stream;
    private Dictionary dictionary;
    private long entriesLeft;

    public ChunkReader(Node.Leaf leaf, ColumnMetaData chunk, FileBytes.Reader file, long fileSize) {
        this.leaf = leaf;
        this.chunk = chunk;
        long dictionaryStart = chunk.getDictionary_page_offset();
        long start =
                dictionaryStart > 0
                        ? Math.min(dictionaryStart, chunk.getData_page_offset())
                        : chunk.getData_page_offset();
        // Old writers left the dictionary's header out of a chunk's size, so that is no limit.
        availableBytes = fileSize - start;
        stream = new BufferedInputStream(file.stream(start, fileSize), HEADER_BUFFER_BYTES);
        entriesLeft = chunk.getNum_values();
        dictionary =
                new Dictionary(
                        leaf,
                        () -> {
                            throw new IOException("a page needs a dictionary that is missing");
                        });
    }

    public boolean hasNext() {
        return entriesLeft > 0;
    }

    public DataPage next() throws IOException {
        while (true) {
            StoredPage stored = nextStored();
            switch (requireNonNull(stored.header().getType())) {
                case DICTIONARY_PAGE ->
                        dictionary = new Dictionary(leaf, () -> entriesOf(stored, leaf));
                case DATA_PAGE, DATA_PAGE_V2 -> {
                    var page = new DataPage(leaf, stored, dictionary);
                    if (page.entryCount() < 0 || page.entryCount() > entriesLeft) {
                        throw new IOException("a column has more values than the footer says");
                    }
                    entriesLeft -= page.entryCount();
                    if (page.entryCount() > 0) {
                        return page;
                    }
                }
                case INDEX_PAGE -> {}
            }
        }
    }

    private StoredPage nextStored() throws IOException {
        PageHeader header;
        try {
            header = Util.readPageHeader(stream);
        } catch (IOException e) {
            throw new IOException("a page's header makes no sense", e);
        }
        int length = header.getCompressed_page_size();
        if (length > availableBytes
                || header.getUncompressed_page_size()
                        > chunk.getTotal_uncompressed_size() + SIZE_TOLERANCE_BYTES) {
            throw new IOException("a page is larger than its column");
        }
        PageBytes bytes = PageBytes.allocate(length);
        if (stream.readNBytes(bytes.array(), 0, length) < length) {
            throw new IOException("a page is cut short");
        }
        return new StoredPage(
                header,
                bytes,
                requireNonNull(chunk.getCodec()),
                STRING_TYPES.contains(leaf.element().getType()));
    }

    private static FlatVector entriesOf(StoredPage page, Node.Leaf leaf) throws IOException {
        int count = requireNonNull(page.header().getDictionary_page_header()).getNum_values();
        return leaf.convert()
                .apply(PlainValues.decode(page.unpack(0, true), leaf.element(), count));
    }
}
