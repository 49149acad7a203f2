title: Bayesian Reasoning
author: The bayeslib authors
only_build_toc_files: true
exclude_patterns: [".*", bayeslib, benchmarks, docs, exercises, tests]

execute:
  # Sphinx itself knows which pages changed, and bayeslib.book tells it when the library did.
  execute_notebooks: force
  run_in_temp: true
  show_tb: true
  stderr_output: error
  timeout: 300

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

html:
  baseurl: ""  # Where you host the book, as in https://example.org/bayes. Feedback links to it.
  use_multitoc_numbering: false

latex:
  use_jupyterbook_latex: false

sphinx:
  config:
    # This replaces Jupyter Book's list, whose theme and launch buttons call other hosts.
    extensions:
      - jupyter_book
      - myst_nb
      - sphinx_external_toc
      - sphinx_comments  # Idle, but Jupyter Book always configures it.
      - sphinx_design
      - sphinx_proof
      - sphinxcontrib.bibtex
      - sphinx.ext.autodoc
      - bayeslib.book.extension
    project: Bayesian Reasoning
    language: en_GB
    html_theme: bayeslib
    html_theme_options: {}
    html_math_renderer: typeset
    html_additional_pages: {index: index.html, licences: licences.html}
    html_copy_source: false
    html_use_index: false
    html_domain_indices: false
    html_permalinks_icon: "#"
    html_secnumber_suffix: " "
    myst_heading_anchors: 3
    nb_merge_streams: true
    bibtex_bibfiles: [chapters/references.bib]
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    autodoc_member_order: bysource
    autodoc_typehints: none
    toc_object_entries: false
