package dev.tarn.parquet.page;

import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;

/// A page as it lies in the file.
///
/// @param holdsStrings whether its vector will point into its bytes
record StoredPage(
        PageHeader header, PageBytes bytes, CompressionCodec codec, boolean holdsStrings) {
    /// The bytes that are compressed, which are all but the first `plainBytes`.
    PageBytes unpack(int plainBytes, boolean compressed) throws IOException {
        if (header.isSetCrc()) {
            var checksum = new CRC32();
            checksum.update(bytes.array(), bytes.position(), bytes.remaining());
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new IOException("a page does not match its checksum");
            }
        }
        PageBytes packed = bytes.copy();
        packed.skip(plainBytes);
        return compressed
                ? Decompression.of(
                        codec,
                        packed,
                        header.getUncompressed_page_size() - plainBytes,
                        isCopiedAtOnce() ? PageBytes::borrow : PageBytes::allocate)
                : packed;
    }

    /// Plain numbers are. Ids wait for their dictionary, which may have to be unpacked first.
    private boolean isCopiedAtOnce() {
        DataPageHeader data = header.getData_page_header();
        return !holdsStrings && data != null && data.getEncoding() == Encoding.PLAIN;
    }
}
