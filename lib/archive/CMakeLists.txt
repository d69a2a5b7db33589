warrant_module(archive USES support LIBRARIES pugixml::pugixml Iconv::Iconv PkgConfig::warrant_zip)
