/**
 * Web pages over results. Each result becomes a JSON <em>document</em>, and a page is one self-contained HTML file that
 * holds documents and the front end; the server and the report are the same bytes. The front end is in
 * {@code src/main/js}.
 */
package dev.sonde.report.page;
