-- A name made only of blank letters and signs can be neither seen nor typed. A member's is renewed when next seen.
UPDATE players SET name = '? (' || id || ')', name_key = '? (' || id || ')'
WHERE trim(name, char(0x20, 0x34f, 0x61c, 0x115f, 0x1160, 0x17b4, 0x17b5, 0x180e, 0x200c, 0x200d, 0x2800, 0x3164, 0xfe0e,
                      0xfe0f, 0xffa0)) = '';
