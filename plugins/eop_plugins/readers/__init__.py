"""The file formats that pairs come in."""

from eop_py import Plugin

READERS = [
    Plugin("reader", name, summary, f"eop_plugins.readers.{target}")
    for name, summary, target in [
        ("delimited", "CSV and TSV, with or without quoting", "delimited:Delimited"),
        ("json", "JSON lines and JSON arrays", "json_rows:Json"),
        ("rte_xml", "The XML of the RTE challenges and the EOP", "rte_xml:RteXml"),
        ("xlsx", "Excel workbooks", "xlsx:Xlsx"),
        ("parquet", "Parquet, with Hugging Face's label names", "parquet:Parquet"),
    ]
]
