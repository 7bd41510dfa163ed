"""Reading tables from CSV, .xlsx and .ods files, and writing CSV."""
