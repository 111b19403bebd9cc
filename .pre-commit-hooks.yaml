- id: privaudit
  name: files give nothing away
  description: Fails on a position, contact details or personal text in media, tracks and tables.
  entry: privaudit check --no-faces
  language: python
  require_serial: true
  files: >-
    (?ix)\.(
    arw|avif|bmp|cr2|cr3|crw|dng|gif|heic|heif|hif|jfif|jp2|jpe|jpeg|jpg|jxl|nef|nrw|orf|pef|png|
    psd|raf|rw2|srw|tif|tiff|webp|x3f|xmp|
    3g2|3gp|avi|m2ts|m4v|mkv|mov|mp4|mpeg|mpg|mts|qt|webm|wmv|
    (gpx|tcx|fit|kml|kmz|geojson)(\.gz)?|srt|csv|tsv
    )$
