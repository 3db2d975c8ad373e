---- MODULE CSV ----
CSVRead(columns, delimiter, file) == Unavailable
CSVRecords(file) == Unavailable
CSVWrite(template, values, file) == Unavailable
CSVWriteRecord(record, delimiter, headers, file) == Unavailable
====
