ENTRY(reset)

SECTIONS {
    .text 0xBFC00000 : { *(.text) }
    /DISCARD/ : { *(*) }
}
