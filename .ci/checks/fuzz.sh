# The parsers must answer damaged input clearly, and every limit must hold under the caps.
python -m bench.fuzz --cases 10000
