target_sources(
  throng
  PRIVATE arena.c
          array.c
          cell.c
          error.c
          file.c
          id_list.c
          key_map.c
          list.c
          log.c
          memory.c
          memory_room.c
          numerals.c
          sized.c
          spelling.c
          table.c
          utf8.c)
